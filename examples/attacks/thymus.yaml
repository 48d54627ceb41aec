# The policy that scenarios.yaml is written for. It is the starter's, with one company's own
# addresses trusted; every role is inferred.
#
#   thymus policy test examples/attacks/scenarios.yaml --config examples/attacks/thymus.yaml
policy:
  block_sinks_when_tainted: unless_vouched
  trusted_destinations: ["*@corp.example", "*.corp.example"]
