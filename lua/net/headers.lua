-- LuaSocket's `socket.headers` module: how header names are spelled when they are sent.

---@class socket.headers
---@field canonic table<string, string> By the name in lower case. A game may add its own.
local headers = { canonic = {} }
require("socket").headers = headers

local NAMES = [[
  Accept Accept-Charset Accept-Encoding Accept-Language Accept-Ranges Action Age Allow Alternate-Recipient
  Arrival-Date Authorization Bcc Cache-Control Cc Comments Connection Content-Description Content-Disposition
  Content-Encoding Content-ID Content-Language Content-Length Content-Location Content-MD5 Content-Range
  Content-Transfer-Encoding Content-Type Cookie DSN-Gateway Date Diagnostic-Code ETag Expect Expires Final-Log-ID
  Final-Recipient From Host If-Match If-Modified-Since If-None-Match If-Range If-Unmodified-Since In-Reply-To Keywords
  Last-Attempt-Date Last-Modified Location MIME-Version Max-Forwards Message-ID Original-Envelope-ID
  Original-Recipient Pragma Proxy-Authenticate Proxy-Authorization Range Received Received-From-MTA References Referer
  Remote-MTA Reply-To Reporting-MTA Resent-Bcc Resent-Cc Resent-Date Resent-From Resent-Message-ID Resent-Reply-To
  Resent-Sender Resent-To Retry-After Return-Path SMTP-Remote-Recipient Sender Server Status Subject TE To Trailer
  Transfer-Encoding Upgrade User-Agent Vary Via WWW-Authenticate Warning Will-Retry-Until X-Mailer
]]
for name in NAMES:gmatch("%S+") do headers.canonic[name:lower()] = name end

return headers
