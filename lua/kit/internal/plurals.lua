-- Which plural form a count takes in each language, by the names and rules of Unicode's CLDR.

local function within(number, lowest, highest)
  return number % 1 == 0 and number >= lowest and number <= highest
end

local function endsInOne(n) return n % 10 == 1 and n % 100 ~= 11 end
local function endsInFew(n) return within(n % 10, 2, 4) and not within(n % 100, 12, 14) end

local RULES = {
  ["id ja jv km ko lo ms my th vi yo yue zh"] = function() return "other" end,
  ["fr hy pt"] = function(n) return n < 2 and "one" or "other" end,
  ["am bn fa gu hi kn zu"] = function(n) return n <= 1 and "one" or "other" end,
  ["pa si"] = function(n) return within(n, 0, 1) and "one" or "other" end,
  ["da"] = function(n) return n > 0 and n < 2 and "one" or "other" end,
  ["is mk"] = function(n) return endsInOne(n) and "one" or "other" end,
  ["fil tl"] = function(n) return (n % 10 == 4 or n % 10 == 6 or n % 10 == 9) and "other" or "one" end,
  ["be ru uk"] = function(n)
    return endsInOne(n) and "one" or endsInFew(n) and "few" or n % 1 == 0 and "many" or "other"
  end,
  ["pl"] = function(n) return n == 1 and "one" or endsInFew(n) and "few" or n % 1 == 0 and "many" or "other" end,
  ["bs hr sr"] = function(n) return endsInOne(n) and "one" or endsInFew(n) and "few" or "other" end,
  ["cs sk"] = function(n) return n == 1 and "one" or within(n, 2, 4) and "few" or n % 1 ~= 0 and "many" or "other" end,
  ["sl"] = function(n)
    if within(n % 100, 3, 4) or n % 1 ~= 0 then return "few" end
    return n % 100 == 1 and "one" or n % 100 == 2 and "two" or "other"
  end,
  ["lt"] = function(n)
    if n % 1 ~= 0 then return "many" end
    return (n % 10 == 0 or within(n % 100, 11, 19)) and "other" or n % 10 == 1 and "one" or "few"
  end,
  ["lv"] = function(n)
    return (n % 10 == 0 or within(n % 100, 11, 19)) and "zero" or endsInOne(n) and "one" or "other"
  end,
  ["ro"] = function(n)
    return n == 1 and "one" or (n == 0 or n % 1 ~= 0 or within(n % 100, 1, 19)) and "few" or "other"
  end,
  ["he"] = function(n) return n > 0 and n <= 1 and "one" or n == 2 and "two" or "other" end,
  ["ar"] = function(n)
    return n == 0 and "zero" or n == 1 and "one" or n == 2 and "two"
      or within(n % 100, 3, 10) and "few" or within(n % 100, 11, 99) and "many" or "other"
  end,
  ["ga"] = function(n)
    return n == 1 and "one" or n == 2 and "two" or within(n, 3, 6) and "few" or within(n, 7, 10) and "many" or "other"
  end,
  ["cy"] = function(n) return ({ [0] = "zero", "one", "two", "few", [6] = "many" })[n] or "other" end,
}

local function asInEnglish(n) return n == 1 and "one" or "other" end

local ruleOf = { ["pt-pt"] = asInEnglish }
for languages, rule in pairs(RULES) do
  for language in languages:gmatch("%S+") do ruleOf[language] = rule end
end

---@param language string In lower case, such as "pt-br".
---@param count number
---@return string form "zero", "one", "two", "few", "many" or "other".
return function(language, count)
  return (ruleOf[language] or ruleOf[language:match("^%a*")] or asInEnglish)(math.abs(count))
end
