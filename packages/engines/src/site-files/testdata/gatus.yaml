alerting:
  discord:
    webhook-url: http://127.0.0.1:9/SECRET-hook
    default-alert:
      failure-threshold: 5
  slack:
    webhook-url: ${SLACK_URL}
connectivity:
  checker:
    target: 127.0.0.1:9
maintenance:
  start: 23:00
  duration: 1h30m
  timezone: Europe/Amsterdam
  every: [Monday, Thursday]
defaults: &defaults
  group: core
  interval: 5m
endpoints:
  - name: Café
    <<: *defaults
    url: http://127.0.0.1:9/health
    headers:
      X-Pin: 007
      X-Key: SECRET$$key
    alerts:
      - type: discord
    maintenance-windows:
      - start: '2:30'
        duration: 30m
    conditions:
      - '[STATUS] == any(200, 204)'
      - '[BODY].status == UP'
      - '[RESPONSE_TIME] < 300'
      - '[CERTIFICATE_EXPIRATION] > 7d'
  - name: Private
    url: http://127.0.0.1:9/private
    headers:
      Authorization: Bearer ${HOME}
    conditions: ['[STATUS] < 400']
  - name: Names
    url: 127.0.0.1:9
    dns: { query-name: example.test., query-type: A }
    conditions: ['[BODY] == 192.0.2.1', '[DNS_RCODE] == NOERROR']
  - name: Router
    url: icmp://127.0.0.1
    conditions: ['[CONNECTED] == true']
external-endpoints:
  - name: Backup
    token: SECRET-external
    heartbeat: { interval: 24h }
