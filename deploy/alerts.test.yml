# Run with: promtool test rules deploy/alerts.test.yml
rule_files: [alerts.yml]
tests:
  - name: a healthy deployment that is working off a backlog raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="vayl"}', values: 1+0x40 }
      - { series: 'vayl_call_outcomes_total{outcome="ok"}', values: 0+1000x40 }
      - { series: 'vayl_call_outcomes_total{outcome="failed"}', values: 0+1x40 }
      - { series: 'vayl_pool_slots{state="waiting"}', values: 0 9 0 9 0 9 0+0x34 }
      - { series: "vayl_redis_degraded", values: 0+0x40 }
      - { series: 'vayl_sweep_backlog{sweep="embedding"}', values: 9000-100x40 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 40m, exp_samples: [] }

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - { series: 'up{job="vayl"}', values: 0+0x40 }
      - { series: 'vayl_call_outcomes_total{outcome="failed"}', values: 0+10x40 }
      - { series: 'vayl_call_duration_seconds_bucket{tool="history",le="5"}', values: 0+0x40 }
      - { series: 'vayl_call_duration_seconds_bucket{tool="history",le="+Inf"}', values: 0+10x40 }
      - { series: 'vayl_pool_slots{state="waiting"}', values: 9+0x40 }
      - { series: "vayl_redis_degraded", values: 1+0x40 }
      - { series: 'vayl_model_requests_total{task="read",outcome="unreachable"}', values: 0+10x40 }
      - { series: 'vayl_sweep_backlog{sweep="embedding"}', values: 500+0x40 }
      - { series: 'vayl_sweep_failures_total{sweep="expiry"}', values: 0+2x40 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: "{}", value: 8 }]
