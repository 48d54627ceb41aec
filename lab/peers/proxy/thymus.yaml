# The starter's policy with a key, an allow list and the default, durable audit trail.
# The benchmark appends the upstream.
listen: 127.0.0.1:0
admin_listen: 127.0.0.1:0
data_dir: data
default_principal: bench
principals:
  - { name: bench, allow: [lookup_note, archive_note] }
policy:
  untrusted_sources: [lookup_note]
  block_sinks_when_tainted: unless_vouched
