-- Which plural form a count takes in each language, by the names and rules of Unicode's CLDR.

local function within(number, lowest, highest)
  return number % 1 == 0 and number >= lowest and number <= highest
end

local function endsInOne(n) return n % 10 == 1 and n % 100 ~= 11 end
local function endsInFew(n) return within(n % 10, 2, 4) and not within(n % 100, 12, 14) end
local function isMillions(n) return n > 0 and n % 1e6 == 0 end

--- Some languages go by the digits after the point, if there are any.
local function lastDigits(n)
  return n % 1 ~= 0 and tonumber(tostring(n):match("%.(%d+)$") or "") or n
end

local function byHundreds(n)
  return n % 100 == 1 and "one" or n % 100 == 2 and "two" or within(n % 100, 3, 4) and "few" or "other"
end

local function lithuanian(n)
  if n % 1 ~= 0 then return "many" end
  return (n % 10 == 0 or within(n % 100, 11, 19)) and "other" or n % 10 == 1 and "one" or "few"
end

local RULES = {
  ["bm bo dz hnj id ig ii ja jbo jv kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi wo yo yue zh"] =
    function() return "other" end,
  ["ca es gl it lld scn vec pt-ao pt-ch pt-cv pt-gq pt-gw pt-lu pt-mo pt-mz pt-pt pt-st pt-tl"] = function(n)
    return n == 1 and "one" or isMillions(n) and "many" or "other"
  end,
  ["fr pt"] = function(n) return n < 2 and "one" or isMillions(n) and "many" or "other" end,
  ["ff hy kab"] = function(n) return n < 2 and "one" or "other" end,
  ["am as bn doi fa gu hi kn kok pcm tg vi zu"] = function(n) return n <= 1 and "one" or "other" end,
  ["ak bho csw ln mg nso pa ti wa"] = function(n) return within(n, 0, 1) and "one" or "other" end,
  ["si"] = function(n) return n <= 1 and lastDigits(n) <= 1 and "one" or "other" end,
  ["tzm"] = function(n) return (within(n, 0, 1) or within(n, 11, 99)) and "one" or "other" end,
  ["da"] = function(n) return n > 0 and n < 2 and "one" or "other" end,
  ["blo cv ksh"] = function(n) return n == 0 and "zero" or n == 1 and "one" or "other" end,
  ["lag"] = function(n) return n == 0 and "zero" or n < 2 and "one" or "other" end,
  ["iu naq sat se sma smj smn sms"] = function(n) return n == 1 and "one" or n == 2 and "two" or "other" end,
  ["is mk"] = function(n) return endsInOne(lastDigits(n)) and "one" or "other" end,
  ["ceb fil tl"] = function(n)
    local digit = lastDigits(n) % 10
    return (digit == 4 or digit == 6 or digit == 9) and "other" or "one"
  end,
  ["be ru uk"] = function(n)
    return endsInOne(n) and "one" or endsInFew(n) and "few" or n % 1 == 0 and "many" or "other"
  end,
  ["pl"] = function(n) return n == 1 and "one" or endsInFew(n) and "few" or n % 1 == 0 and "many" or "other" end,
  ["bs hr sr"] = function(n)
    return endsInOne(lastDigits(n)) and "one" or endsInFew(lastDigits(n)) and "few" or "other"
  end,
  ["cs sk"] = function(n) return n == 1 and "one" or within(n, 2, 4) and "few" or n % 1 ~= 0 and "many" or "other" end,
  ["sl"] = function(n) return n % 1 ~= 0 and "few" or byHundreds(n) end,
  ["dsb hsb"] = function(n) return byHundreds(lastDigits(n)) end,
  ["lt"] = lithuanian,
  ["sgs"] = function(n) return n == 2 and "two" or lithuanian(n) end,
  ["lv prg"] = function(n)
    local hasTwoDecimals = tostring(n):find("%.%d%d$")
    local digits = (n % 1 == 0 or hasTwoDecimals) and lastDigits(n) or lastDigits(n) % 10
    return (n % 10 == 0 or within(digits % 100, 11, 19)) and "zero" or digits % 10 == 1 and "one" or "other"
  end,
  ["ro"] = function(n)
    return n == 1 and "one" or (n == 0 or n % 1 ~= 0 or within(n % 100, 1, 19)) and "few" or "other"
  end,
  ["he"] = function(n) return n > 0 and n <= 1 and "one" or n == 2 and "two" or "other" end,
  ["ar"] = function(n)
    return n == 0 and "zero" or n == 1 and "one" or n == 2 and "two"
      or within(n % 100, 3, 10) and "few" or within(n % 100, 11, 99) and "many" or "other"
  end,
  ["mt"] = function(n)
    return n == 1 and "one" or n == 2 and "two"
      or (n == 0 or within(n % 100, 3, 10)) and "few" or within(n % 100, 11, 19) and "many" or "other"
  end,
  ["shi"] = function(n) return n <= 1 and "one" or within(n, 2, 10) and "few" or "other" end,
  ["ga"] = function(n)
    return n == 1 and "one" or n == 2 and "two" or within(n, 3, 6) and "few" or within(n, 7, 10) and "many" or "other"
  end,
  ["gd"] = function(n)
    return (n == 1 or n == 11) and "one" or (n == 2 or n == 12) and "two" or within(n, 3, 19) and "few" or "other"
  end,
  ["gv"] = function(n)
    return n % 1 ~= 0 and "many" or n % 10 == 1 and "one" or n % 10 == 2 and "two" or n % 20 == 0 and "few" or "other"
  end,
  ["cy"] = function(n) return ({ [0] = "zero", "one", "two", "few", [6] = "many" })[n] or "other" end,
  ["br"] = function(n)
    local tens = math.floor(n / 10) % 10
    if tens == 1 or tens == 7 or tens == 9 then return "other" end
    return ({ "one", "two", "few", "few", [9] = "few" })[n % 10] or isMillions(n) and "many" or "other"
  end,
  ["kw"] = function(n)
    if within(n, 0, 1) then return n == 0 and "zero" or "one" end
    local thousands = n / 1000 % 100
    local isRound = within(thousands, 1, 20) or thousands > 0 and thousands % 20 == 0 or n % 1e6 == 1e5
    return (isRound or n % 20 == 2) and "two" or n % 20 == 3 and "few" or n % 20 == 1 and "many" or "other"
  end,
}

local function asInEnglish(n) return n == 1 and "one" or "other" end

local ruleOf = {}
for languages, rule in pairs(RULES) do
  for language in languages:gmatch("%S+") do ruleOf[language] = rule end
end

---@param language string In lower case, such as "pt-br".
---@param count number
---@return string form "zero", "one", "two", "few", "many" or "other".
return function(language, count)
  return (ruleOf[language] or ruleOf[language:match("^%a*")] or asInEnglish)(math.abs(count))
end
