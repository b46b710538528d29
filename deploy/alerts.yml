# For a scrape job named "vayl" that has each replica as a target.
groups:
  - name: vayl
    rules:
      - alert: VaylReplicaDown
        expr: up{job="vayl"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped: it is down, or cannot reach the database."

      - alert: VaylCallsFailing
        expr: sum(rate(vayl_call_outcomes_total{outcome="failed"}[5m])) / sum(rate(vayl_call_outcomes_total[5m])) > 0.02
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Over 2% of calls fail. The log has each one's reason.

      - alert: VaylSlowCalls
        expr: histogram_quantile(0.99, sum by (le) (rate(vayl_call_duration_seconds_bucket{tool=~"list_memories|get_memory|history|check_before_act"}[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Reads that use no model take over a second at the 99th percentile.

      - alert: VaylPoolSaturated
        expr: min_over_time(vayl_pool_slots{state="waiting"}[5m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Calls keep waiting for {{ $labels.pool }} slots on {{ $labels.instance }}."

      - alert: VaylRedisUnavailable
        expr: vayl_redis_degraded == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot use Redis, so its rate limits are not shared."

      - alert: VaylModelFailing
        expr: sum by (task) (rate(vayl_model_requests_total{outcome!="ok"}[5m])) / sum by (task) (rate(vayl_model_requests_total[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Over 10% of {{ $labels.task }} requests fail. The health tool gives the provider's reason."

      - alert: VaylBacklogStuck
        expr: max by (sweep) (vayl_sweep_backlog) >= max by (sweep) (vayl_sweep_backlog offset 15m) > 100
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.sweep }} backlog is not shrinking."

      - alert: VaylSweepFailing
        expr: sum by (sweep) (rate(vayl_sweep_failures_total[10m])) > 0
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.sweep }} sweep keeps failing. The log has the reason."
