-- For wrk: requests from 1,000 callers in turn.
-- Its arguments come in threes: a header, a format for the caller's number, and how many values there are.
local requests = {}
local last = 0

function init(args)
  for caller = 1, 1000 do
    local headers = {}
    for at = 1, #args, 3 do
      headers[args[at]] = args[at + 1]:format(caller % args[at + 2])
    end
    requests[caller] = wrk.format(nil, nil, headers)
  end
end

function request()
  last = last % #requests + 1
  return requests[last]
end
