-- LuaSocket's `mbox` module: reading mailbox files.

---@class mbox
local mbox = {}

--- Splits a header's line into its name and its value.
---@param line string
---@return string? name
---@return string? value
function mbox.parse_header(line)
  local name, value = line:gsub("\n[ \t]+", " "):gsub("\n", ""):match("([^%s:]*):%s*(.*)")
  return name, value
end

--- A list of the headers' lines, each with those that continue it.
---@param text string
---@return string[]
function mbox.split_headers(text)
  local lines = {}
  for line in text:gsub("\r\n", "\n"):gsub("\n[ \t]+", " "):gmatch("[^\n]+") do lines[#lines + 1] = line end
  return lines
end

--- The headers by their names in lower case. Repeated ones are joined with commas.
---@param text string
---@return table<string, string>
function mbox.parse_headers(text)
  local headers = {}
  for _, line in ipairs(mbox.split_headers(text)) do
    local name, value = mbox.parse_header(line)
    if name then
      name = name:lower()
      headers[name] = headers[name] and headers[name] .. ", " .. value or value
    end
  end
  return headers
end

--- Splits `Name <address>`. Text of another form is both.
---@param text string
---@return string name
---@return string address
function mbox.parse_from(text)
  local name, address = text:match("^%s*(.-)%s*<(.-)>")
  address = address or text:gsub("^%s+", "")
  return (name ~= "" and name or address):gsub('"', ""), address
end

---@param text string
---@return string headers
---@return string body
function mbox.split_message(text)
  text = text:gsub("\r\n", "\n")
  local headers, body = text:match("^(.-\n)\n(.*)")
  if headers and body then return headers, body end
  body = text:match("^\n(.*)")
  return body and "" or text, body or ""
end

---@param text string
---@return { headers: table<string, string>, body: string }
function mbox.parse_message(text)
  local headers, body = mbox.split_message(text)
  return { headers = mbox.parse_headers(headers), body = body }
end

--- The texts of a mailbox's messages. A `From ` line after an empty one starts the next.
---@param text string
---@return string[]
function mbox.split_mbox(text)
  local messages = {}
  for message in (text:gsub("\r\n", "\n") .. "\n\nFrom \n"):gmatch("(.-)\n\nFrom [^\n]*\n") do
    messages[#messages + 1] = message
  end
  return messages
end

--- A mailbox's messages, each as `mbox.parse_message` gives it.
---@param text string
---@return table[]
function mbox.parse(text)
  local messages = {}
  for index, message in ipairs(mbox.split_mbox(text)) do messages[index] = mbox.parse_message(message) end
  return messages
end

-- LÖVE's copy sets this global.
rawset(_G, "mbox", mbox)

return mbox
