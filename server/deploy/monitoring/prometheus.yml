# For a Prometheus beside docker-compose.yml. Elsewhere, list the servers under `static_configs`.
# Scrape each server itself: through a load balancer, every scrape would reach a different one.

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: plyhall  # The alerts and the dashboard depend on this name.
    dns_sd_configs:
      - {names: [server], type: A, port: 8765, refresh_interval: 5s}
