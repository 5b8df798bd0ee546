# Alert rules for Prometheus. monitoring.md says how to load them, and what to do when one fires.
groups:
  - name: continental
    rules:
      - alert: ContinentalNodeDown
        expr: up{job="continental"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} does not answer."}

      - alert: ContinentalRedisUnavailable
        expr: continental_redis_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot write to Redis, so nobody can play there."}

      - alert: ContinentalTablesStalled
        expr: continental_stalled_tables > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Tables stand still past a deadline on {{ $labels.instance }}."}

      - alert: ContinentalStorageFull
        expr: continental_storage_full == 1
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} refuses new tables for lack of room."}

      - alert: ContinentalRedisMemoryHigh
        expr: max by (job) (continental_redis_memory_ratio) > 0.7
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Redis uses over 70% of its memory, and new tables are refused from 80%."}

      # Redis needs room for a second copy of its data when it rewrites its file.
      - alert: ContinentalDiskLow
        expr: continental_disk_free_bytes - continental_redis_memory_bytes < 2^30
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has under 1 GiB of disk to spare."}

      - alert: ContinentalArchiveFailing
        expr: increase(continental_archive_errors_total[2m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} cannot use the archive."}

      # A game is not counted while a node tries it again, so one scrape can miss it.
      - alert: ContinentalGamesUnsettled
        expr: max by (job) (max_over_time(continental_unsettled_games[5m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "Finished games have been waiting to be settled for half an hour."}

      - alert: ContinentalBackupOld
        expr: continental_backup_age_seconds > 2 * 86400
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has taken no backup for two days."}

      - alert: ContinentalMovesSlow
        expr: histogram_quantile(0.99, rate(continental_move_latency_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "One move in a hundred takes over 250 ms on {{ $labels.instance }}."}

      - alert: ContinentalFaults
        expr: sum without (where) (increase(continental_faults_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has met a fault of its own."}
