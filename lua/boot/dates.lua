-- `os.date` on Windows and the web. Windows's oldest C library knows only the fields of C89, and the others fail at
-- one that they do not know. So later fields are filled in here, and an unknown one stays as it is, as on Linux.
local date, time, difftime = os.date, os.time, os.difftime
local format, gsub, find, sub = string.format, string.gsub, string.find, string.sub
local type, tonumber, floor, abs = type, tonumber, math.floor, math.abs
local isWindows = jit.os == "Windows"

local OLDEST_FIELDS = "[aAbBcdHIjmMpSUwWxXyYZ%%]"
local SHORTHANDS = {
  D = "%m/%d/%y", F = "%Y-%m-%d", R = "%H:%M", T = "%H:%M:%S", r = "%I:%M:%S %p", h = "%b", n = "\n", t = "\t",
}

---@param fields std.osdate
---@return integer
local function weekday(fields) return floor(fields.wday + 5) % 7 + 1 end

--- An ISO week belongs to the year of its Thursday.
---@param fields std.osdate
---@return std.osdate
local function thursday(fields)
  local day = floor(fields.day + 4 - weekday(fields))
  return date("*t", time({ year = fields.year, month = fields.month, day = day })) or fields
end

---@param fields std.osdate
---@param at number
---@return string
local function zone(fields, at)
  local utc = date("!*t", at)
  utc.isdst = fields.isdst
  local minutes = floor(difftime(time(fields) or 0, time(utc) or 0) / 60)
  return format("%s%02d%02d", minutes < 0 and "-" or "+", abs(minutes) / 60, abs(minutes) % 60)
end

---@type table<string, fun(fields: std.osdate, at: number): string>
local COMPUTED = {
  C = function(fields) return format("%02d", fields.year / 100) end,
  e = function(fields) return format("%2d", fields.day) end,
  k = function(fields) return format("%2d", fields.hour) end,
  l = function(fields) return format("%2d", (fields.hour + 11) % 12 + 1) end,
  P = function(fields) return fields.hour < 12 and "am" or "pm" end,
  s = function(_, at) return format("%d", at) end,
  u = function(fields) return format("%d", weekday(fields)) end,
  G = function(fields) return format("%d", thursday(fields).year) end,
  g = function(fields) return format("%02d", thursday(fields).year % 100) end,
  V = function(fields) return format("%02d", (thursday(fields).yday + 6) / 7) end,
  z = zone,
}

rawset(os, "date", function(text, at)
  if type(text) ~= "string" or (at ~= nil and not tonumber(at)) then return date(text, at) end
  at = tonumber(at) or time()
  local clock = sub(text, 1, 1) == "!" and "!" or ""
  local fields = date(clock .. "*t", at)
  if not fields then return nil end
  -- Linux leaves out a number's padding after `-`, and Windows after `#`.
  local known = gsub(text, "%%([-#]?)([EO]?)(.?)", function(flag, modifier, name)
    local isOld, compute = find(name, OLDEST_FIELDS), COMPUTED[name]
    local field = isOld and "%" .. name or compute and compute(fields, at) or SHORTHANDS[name]
    if not field then return "%%" .. flag .. modifier .. name end
    if flag == "" or name == "%" then return field end
    if flag == "#" and isOld and isWindows then return "%#" .. name end
    return (gsub(date(clock .. field, at), "^[ 0]+(%d+)$", "%1"))
  end)
  return date(known, at)
end)
