-- LuaSocket's `ltn12` module: streams of chunks that end with nil.

---@alias ltn12.Source fun(): string?, string? Gives a chunk, nil at the end, or nil and a problem.
---@alias ltn12.Sink fun(chunk: string?, problem: string?): any, string? Returns nil and a problem if it fails.
---@alias ltn12.Filter fun(chunk: string?): string? Is called again with "" or nil until it returns the same.

local filter, source, sink, pump = {}, {}, {}, {}
---@class ltn12
local ltn12 = { _VERSION = "LTN12 1.0.3", BLOCKSIZE = 2048, filter = filter, source = source, sink = sink, pump = pump }

--- Makes a filter of a function that takes and returns its state.
---@param step fun(state: any, chunk: string?, extra: any): string?, any
---@return ltn12.Filter
function filter.cycle(step, state, extra)
  return function(chunk)
    local output
    output, state = step(state, chunk, extra)
    return output
  end
end

--- All that `convert` makes of one chunk, or of the end.
local function drain(convert, chunk)
  local pieces, again = {}, chunk and ""
  local piece = convert(chunk)
  while piece and piece ~= again do
    pieces[#pieces + 1] = piece
    piece = convert(again)
  end
  return table.concat(pieces)
end

--- Joins filters, the first feeding the second and so on.
---@param ... ltn12.Filter
---@return ltn12.Filter
function filter.chain(...)
  local filters, finished = { ... }, false
  return function(chunk)
    if finished then return nil end
    finished = chunk == nil
    local text = chunk or ""
    for _, convert in ipairs(filters) do
      if text ~= "" then text = drain(convert, text) end
      if finished then text = text .. drain(convert, nil) end
    end
    if finished and text == "" then return nil end
    return text
  end
end

---@return ltn12.Source
function source.empty()
  return function() return nil end
end

--- A source or sink that always fails.
---@param problem string
function source.error(problem)
  return function() return nil, problem end
end
sink.error = source.error

--- Reads a file and closes it. Takes the results of `io.open`.
---@return ltn12.Source
function source.file(file, problem)
  if not file then return source.error(problem or "unable to open file") end
  return function()
    local chunk = file:read(ltn12.BLOCKSIZE)
    if not chunk then file:close() end
    return chunk
  end
end

---@param text? string
---@return ltn12.Source
function source.string(text)
  local position = 1
  return function()
    if not text or position > #text then return nil end
    position = position + ltn12.BLOCKSIZE
    return text:sub(position - ltn12.BLOCKSIZE, position - 1)
  end
end

--- Adapts a source that may return its successor after a chunk.
---@return ltn12.Source
function source.simplify(current)
  return function()
    local chunk, successor = current()
    if not chunk then return nil, successor end
    current = successor or current
    return chunk
  end
end

--- Adapts a source so that it can be handed chunks to give out again.
---@param read ltn12.Source
function source.rewind(read)
  local returned = {}
  return function(chunk)
    if chunk then
      returned[#returned + 1] = chunk
    elseif #returned > 0 then
      return table.remove(returned)
    else
      return read()
    end
  end
end

--- Passes a source through filters.
---@param read ltn12.Source
---@param ... ltn12.Filter
---@return ltn12.Source
function source.chain(read, ...)
  local convert, finished = filter.chain(...), false
  return function()
    while not finished do
      local chunk, problem = read()
      if problem then return nil, problem end
      finished = chunk == nil
      chunk = convert(chunk)
      if chunk ~= "" then return chunk end
    end
    return nil
  end
end

--- Reads each source in turn.
---@param ... ltn12.Source
---@return ltn12.Source
function source.cat(...)
  local sources, index = { ... }, 1
  return function()
    while sources[index] do
      local chunk, problem = sources[index]()
      if chunk or problem then return chunk, problem end
      index = index + 1
    end
    return nil
  end
end

--- Appends to a list.
---@param list? string[]
---@return ltn12.Sink
---@return string[] list
function sink.table(list)
  list = list or {}
  return function(chunk)
    list[#list + 1] = chunk
    return 1
  end, list
end

---@return ltn12.Sink
function sink.null()
  return function() return 1 end
end

--- Writes a file and closes it. Takes the results of `io.open`.
---@return ltn12.Sink
function sink.file(file, problem)
  if not file then return sink.error(problem or "unable to open file") end
  return function(chunk)
    if chunk then return file:write(chunk) end
    file:close()
    return 1
  end
end

--- Adapts a sink that may return its successor.
---@return ltn12.Sink
function sink.simplify(current)
  return function(chunk, problem)
    local ok, successor = current(chunk, problem)
    if not ok then return nil, successor end
    current = successor or current
    return 1
  end
end

--- Puts filters before a sink, which is the last argument.
---@param ... ltn12.Filter|ltn12.Sink
---@return ltn12.Sink
function sink.chain(...)
  local filters = { ... } ---@type any[]
  local write = table.remove(filters)
  local convert = filter.chain(unpack(filters))
  return function(chunk, problem)
    local output = convert(chunk)
    if output and output ~= "" then
      local ok, refusal = write(output, problem)
      if not ok then return nil, refusal end
    end
    if chunk then return 1 end
    return write(nil, problem)
  end
end

--- Moves one chunk. Returns 1 while there may be more.
---@param read ltn12.Source
---@param write ltn12.Sink
function pump.step(read, write)
  local chunk, problem = read()
  local ok, refusal = write(chunk, problem)
  if chunk and ok then return 1 end
  return nil, problem or refusal
end

--- Moves every chunk. Returns 1, or nil and a problem.
---@param read ltn12.Source
---@param write ltn12.Sink
---@param step? function Used in place of `pump.step`.
function pump.all(read, write, step)
  local more, problem
  repeat
    more, problem = (step or pump.step)(read, write)
  until not more
  if problem then return nil, problem end
  return 1
end

-- LÖVE's copy sets this global, and games that only require `socket.http` rely on it.
rawset(_G, "ltn12", ltn12)

return ltn12
