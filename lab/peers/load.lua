-- A script for wrk, on one thread: numbers each request and checks each reply.
-- Arguments: the last number used, the body with {n} for the number, then the markers.
-- A right reply holds every marker, each followed by the same number, and answers a request once.

local body, markers, main
local pending = {}

function setup(thread)
  main = thread
end

function init(args)
  sent, wrong, example = tonumber(args[1]), 0, ""
  body, markers = args[2], { unpack(args, 3) }
end

function request()
  sent = sent + 1
  local number = tostring(sent)
  pending[number] = true
  return wrk.format("POST", nil, nil, (body:gsub("{n}", number)))
end

local function number_after(reply, marker)
  local _, last = reply:find(marker, 1, true)
  return last and reply:match("^%d+", last + 1)
end

function response(status, _, reply)
  local number = number_after(reply, markers[1]) or ""
  local right = status == 200 and pending[number]
  pending[number] = nil
  for i = 2, #markers do
    right = right and number_after(reply, markers[i]) == number
  end
  if not right then
    wrong, example = wrong + 1, status .. " " .. reply
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(main:get("example"))
  print(string.format(
    '{"sent":%d,"replies":%d,"wrong":%d,"lost":%d,"micros":%d,"median":%d}',
    main:get("sent"), summary.requests, main:get("wrong"),
    errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration, latency:percentile(50)))
end
