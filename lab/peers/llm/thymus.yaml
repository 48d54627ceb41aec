# The starter's policy with keys and the default, durable audit trail.
# The benchmark appends the provider.
listen: 127.0.0.1:0
admin_listen: 127.0.0.1:0
data_dir: data
default_principal: agent
principals:
  - { name: agent }
  - { name: app, middleware: true }
policy:
  block_sinks_when_tainted: unless_vouched
