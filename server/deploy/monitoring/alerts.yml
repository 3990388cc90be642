# Prometheus's alert rules for one server or a cluster. docs/operations/monitoring.md explains each.

groups:
  - name: plyhall
    rules:
      - alert: PlyhallDown
        expr: absent(up{job="plyhall"} == 1)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No plyhall server answers.

      - alert: PlyhallServerDown
        expr: up{job="plyhall"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: PlyhallDatabaseDown
        expr: plyhall_database_up == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write to the database, so play is paused."

      - alert: PlyhallBrokerDown
        expr: plyhall_cluster_broker_up == 0 or plyhall_broker_up == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach the broker."

      - alert: PlyhallClusterSplit
        expr: plyhall_cluster_links_up < plyhall_cluster_servers - 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not hear every server that has a lease."

      - alert: PlyhallLinksUnstable
        expr: increase(plyhall_cluster_link_resets_total[15m]) > 20
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps losing its links to other servers."

      - alert: PlyhallServerBusy
        expr: rate(process_cpu_seconds_total{job="plyhall"}[5m]) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has nearly filled its core."

      - alert: PlyhallMovesSlow
        expr: histogram_quantile(0.99, rate(plyhall_move_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} takes over 0.25 s for one move in a hundred."

      - alert: PlyhallCommitsSlow
        expr: histogram_quantile(0.99, rate(plyhall_commit_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} waits over 0.1 s for one commit in a hundred."

      - alert: PlyhallServerStalling
        expr: rate(plyhall_stalled_seconds_total[5m]) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is stalled for over a twentieth of the time."

      - alert: PlyhallAiBacklog
        expr: plyhall_ai_queue > 4 * plyhall_ai_workers
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has over four AI jobs waiting for each slot."

      - alert: PlyhallWorkersIncompatible
        expr: max(plyhall_fleet_workers{state="incompatible"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Some workers get no jobs, as they have another version.

      - alert: PlyhallFilesRunningOut
        expr: process_open_fds{job="plyhall"} > 0.8 * process_max_fds
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is near its limit of open files."
