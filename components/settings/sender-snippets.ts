/** What to put in each sender's configuration, for a console at `origin`. */
export function senderSnippets(origin: string): { alertmanager: string; prometheus: string } {
  const { protocol, host } = new URL(origin)
  return {
    alertmanager: `# If you have receivers already, add only webhook_configs to them.
route:
  receiver: opspilot
receivers:
  - name: opspilot
    webhook_configs:
      - url: ${origin}/api/v1/webhooks/alertmanager
        send_resolved: true
        http_config:
          authorization:
            credentials: YOUR_KEY`,
    prometheus: `alerting:
  alertmanagers:
    - scheme: ${protocol.replace(':', '')}
      static_configs:
        - targets: ['${host}']
      authorization:
        credentials: YOUR_KEY`,
  }
}
