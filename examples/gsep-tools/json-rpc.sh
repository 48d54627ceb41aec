#!/bin/sh
# The requests that an HTTP step in n8n or Make sends. It prints each answer on a line.
#
#   export THYMUS_URL=http://127.0.0.1:8385/mcp THYMUS_KEY=$(./thymus keygen --name app)
#   examples/gsep-tools/json-rpc.sh
set -eu

post() {
  body=$1
  shift
  curl --silent --show-error --fail-with-body "$THYMUS_URL" --data "$body" \
    --header "Authorization: Bearer $THYMUS_KEY" --header 'Content-Type: application/json' "$@"
}

# This step is optional: a call with no Mcp-Session-Id works too, and never expires.
session=$(post '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {
  "protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "workflow", "version": "1"}}}' \
  --output /dev/null --write-out '%header{mcp-session-id}')

post '{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "gsep_chat",
  "arguments": {"genome_id": "support", "user_id": "ada", "message": "When do you open?"}}}' \
  --header "Mcp-Session-Id: $session" --write-out '\n'

post '{"jsonrpc": "2.0", "id": 3, "method": "tools/call", "params": {"name": "gsep_record_feedback",
  "arguments": {"genome_id": "support", "user_id": "ada", "satisfied": true}}}' \
  --header "Mcp-Session-Id: $session" --write-out '\n'
