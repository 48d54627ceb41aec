# Thymus stands between your agents and their tools. Every key is in docs/configuration.md.
# Policy, principals and upstreams take effect when you save this file.

# The MCP servers to put behind Thymus. Their tools appear as <name>_<tool>.
upstreams:
#  - name: fs
#    transport: stdio
#    command: npx
#    args: ["-y", "@modelcontextprotocol/server-filesystem", "/path/to/project"]
#  - name: crm
#    transport: http
#    url: https://crm.example/mcp
#    headers:
#      Authorization: "Bearer ${CRM_TOKEN}"   # agents never see it

# Models. ANTHROPIC_API_KEY, OPENAI_API_KEY and the like need no entry: see docs/llm-gateway.md.
# providers:
#   - { name: own, url: "https://llm.example/v1", api_key: "${LLM_KEY}", models: ["qwen*"] }

# Who may call. HTTP clients need a key: thymus keygen --name agent-a
principals:
  - name: local          # clients that start Thymus over stdio
  - name: app
    middleware: true     # application code holds this key, not a model
  - name: agent-a
    # allow: ["fs_*"]
    # deny: ["fs_write_file"]
    rate_limit: { per_minute: 600, per_day: 50000 }

policy:
  # Once an agent has read untrusted content, it sends and writes only where someone has vouched.
  # Anything else waits for you. Roles are inferred: see them with `thymus tools`.
  block_sinks_when_tainted: unless_vouched
  # trusted_destinations: ["*@corp.example"]
  block_secrets_in_args: true
  # require_approval: ["shell_*"]
  # arg_rules:
  #   - { id: no-ssn, pattern: '\b\d{3}-\d{2}-\d{4}\b', action: block }
  #   - { id: big-refund, tools: ["pay_refund"], when: "args.amount > 500", action: approve }

# notifications:
#   slack_webhook_url: "${SLACK_WEBHOOK_URL}"
