# For `promtool test rules`. Server a has every fault, and server b stays short of each.

rule_files: [../../server/deploy/monitoring/alerts.yml]

tests:
  - interval: 1m
    input_series:
      - series: 'up{job="plyhall", instance="a"}'
        values: 0x20
      - series: 'up{job="plyhall", instance="b"}'
        values: 1x10 0 0 0 1x6
      - series: 'plyhall_database_up{job="plyhall", instance="a"}'
        values: 0x20
      - series: 'plyhall_database_up{job="plyhall", instance="b"}'
        values: 1 0 1x18
      - series: 'plyhall_cluster_broker_up{job="plyhall", instance="a"}'
        values: 0x20
      - series: 'plyhall_cluster_broker_up{job="plyhall", instance="b"}'
        values: 1x20
      - series: 'plyhall_broker_up{job="plyhall", instance="a"}'
        values: 1x20
      - series: 'plyhall_broker_up{job="plyhall", instance="b"}'
        values: 1x20
      - series: 'plyhall_cluster_links_up{job="plyhall", instance="a"}'
        values: 1x20
      - series: 'plyhall_cluster_links_up{job="plyhall", instance="b"}'
        values: 2x20
      - series: 'plyhall_cluster_servers{job="plyhall", instance="a"}'
        values: 3x20
      - series: 'plyhall_cluster_servers{job="plyhall", instance="b"}'
        values: 3x20
      - series: 'plyhall_cluster_link_resets_total{job="plyhall", instance="a"}'
        values: 0+2x20
      - series: 'plyhall_cluster_link_resets_total{job="plyhall", instance="b"}'
        values: 0+1x20
      - series: 'process_cpu_seconds_total{job="plyhall", instance="a"}'
        values: 0+54x20
      - series: 'process_cpu_seconds_total{job="plyhall", instance="b"}'
        values: 0+42x20
      - series: 'plyhall_move_seconds_bucket{job="plyhall", instance="a", le="0.25"}'
        values: 0+95x20
      - series: 'plyhall_move_seconds_bucket{job="plyhall", instance="b", le="0.25"}'
        values: 0+100x20
      - series: 'plyhall_move_seconds_bucket{job="plyhall", instance="a", le="1.0"}'
        values: 0+100x20
      - series: 'plyhall_move_seconds_bucket{job="plyhall", instance="b", le="1.0"}'
        values: 0+100x20
      - series: 'plyhall_move_seconds_bucket{job="plyhall", instance="a", le="+Inf"}'
        values: 0+100x20
      - series: 'plyhall_move_seconds_bucket{job="plyhall", instance="b", le="+Inf"}'
        values: 0+100x20
      - series: 'plyhall_commit_seconds_bucket{job="plyhall", instance="a", le="0.1"}'
        values: 0+95x20
      - series: 'plyhall_commit_seconds_bucket{job="plyhall", instance="b", le="0.1"}'
        values: 0+100x20
      - series: 'plyhall_commit_seconds_bucket{job="plyhall", instance="a", le="1.0"}'
        values: 0+100x20
      - series: 'plyhall_commit_seconds_bucket{job="plyhall", instance="b", le="1.0"}'
        values: 0+100x20
      - series: 'plyhall_commit_seconds_bucket{job="plyhall", instance="a", le="+Inf"}'
        values: 0+100x20
      - series: 'plyhall_commit_seconds_bucket{job="plyhall", instance="b", le="+Inf"}'
        values: 0+100x20
      - series: 'plyhall_stalled_seconds_total{job="plyhall", instance="a"}'
        values: 0+6x20
      - series: 'plyhall_stalled_seconds_total{job="plyhall", instance="b"}'
        values: 0+1x20
      - series: 'plyhall_ai_queue{job="plyhall", instance="a"}'
        values: 1x20
      - series: 'plyhall_ai_queue{job="plyhall", instance="b"}'
        values: 8x20
      - series: 'plyhall_ai_workers{job="plyhall", instance="a"}'
        values: 0x20
      - series: 'plyhall_ai_workers{job="plyhall", instance="b"}'
        values: 2x20
      - series: 'plyhall_fleet_workers{job="plyhall", instance="a", state="incompatible"}'
        values: 1x20
      - series: 'plyhall_fleet_workers{job="plyhall", instance="b", state="incompatible"}'
        values: 0x20
      - series: 'process_open_fds{job="plyhall", instance="a"}'
        values: 900x20
      - series: 'process_open_fds{job="plyhall", instance="b"}'
        values: 700x20
      - series: 'process_max_fds{job="plyhall", instance="a"}'
        values: 1024x20
      - series: 'process_max_fds{job="plyhall", instance="b"}'
        values: 1024x20
    alert_rule_test:
      - {alertname: PlyhallDown, eval_time: 10m, exp_alerts: []}
      - alertname: PlyhallDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No plyhall server answers."}
      - alertname: PlyhallServerDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a does not answer."}
      - alertname: PlyhallDatabaseDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: plyhall, instance: a}
            exp_annotations: {summary: "a cannot write to the database, so play is paused."}
      - alertname: PlyhallBrokerDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: plyhall, instance: a}
            exp_annotations: {summary: "a cannot reach the broker."}
      - alertname: PlyhallClusterSplit
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: plyhall, instance: a}
            exp_annotations: {summary: "a does not hear every server that has a lease."}
      - alertname: PlyhallLinksUnstable
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a keeps losing its links to other servers."}
      - alertname: PlyhallServerBusy
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a has nearly filled its core."}
      - alertname: PlyhallMovesSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a takes over 0.25 s for one move in a hundred."}
      - alertname: PlyhallCommitsSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a waits over 0.1 s for one commit in a hundred."}
      - alertname: PlyhallServerStalling
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a is stalled for over a twentieth of the time."}
      - alertname: PlyhallAiBacklog
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a has over four AI jobs waiting for each slot."}
      - alertname: PlyhallWorkersIncompatible
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Some workers get no jobs, as they have another version."}
      - alertname: PlyhallFilesRunningOut
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: plyhall, instance: a}
            exp_annotations: {summary: "a is near its limit of open files."}
