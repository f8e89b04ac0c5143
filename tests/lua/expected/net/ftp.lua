-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["get"] = {
    { "USER ftp|PASS anonymous@anonymous.org|TYPE i|EPSV|RETR a b.txt|QUIT", true, n = 2 },
    { "USER trusted|EPSV|NLST|QUIT", 1, n = 2 },
    { "USER ftp|PASS anonymous@anonymous.org|EPSV|PWD|QUIT", 1, n = 2 },
    { "a b.txt\013\010257 \034/\034", n = 1 },
  },
  ["put"] = {
    { "USER me|PASS secret|EPSV|STOR new.txt|QUIT", 5, n = 2 },
    { "USER ftp|PASS anonymous@anonymous.org|TYPE a|EPSV|APPE new.txt|QUIT", 5, n = 2 },
    { "USER ftp|PASS anonymous@anonymous.org|EPSV|RETR new.txt|QUIT", "first more", n = 2 },
  },
  ["command"] = {
    { "USER ftp|PASS anonymous@anonymous.org|CWD x|QUIT", 1, n = 2 },
    { "USER ftp|PASS anonymous@anonymous.org|RNFR a|RNTO b|QUIT", 1, n = 2 },
    { "USER ftp|PASS anonymous@anonymous.org|DELE x", [3] = "550 refused", n = 3 },
  },
  ["a session in steps, with each kind of data connection"] = {
    { 1, 1, 1, 1, "127.0.0.1", n = 5 },
    { 5, n = 1 },
    { 1, "steps", n = 2 },
    { "USER ftp|PASS anonymous@anonymous.org|CWD x|TYPE i|PASV|STOR pasv|PASV|RETR pasv|QUIT", 1, 1, n = 3 },
    { 1, 1, 1, 1, "127.0.0.1", n = 5 },
    { 5, n = 1 },
    { 1, "steps", n = 2 },
    { "USER ftp|PASS anonymous@anonymous.org|CWD x|TYPE i|EPSV|STOR epsv|EPSV|RETR epsv|QUIT", 1, 1, n = 3 },
  },
  ["failures"] = {
    { "USER me|PASS wrong", [3] = "530 no", n = 3 },
    { "USER ftp|PASS anonymous@anonymous.org|EPSV|RETR missing", [3] = "550 refused", n = 3 },
    { "USER full|PASS x|EPSV|STOR big", [3] = "552 disk full", n = 3 },
    { [2] = "wrong scheme 'http'", n = 2 },
    { [2] = "missing hostname", n = 2 },
    { [2] = "invalid type 'z'", n = 2 },
    { [2] = "missing hostname", n = 2 },
    { { ["authority"] = "u:p@h:1", ["host"] = "h", ["params"] = "type=i", ["password"] = "p", ["path"] = "/a%20b", ["port"] = "1", ["scheme"] = "ftp", ["type"] = "i", ["user"] = "u", ["userinfo"] = "u:p" }, n = 1 },
  },
  ["the server stops"] = {
    { "USER last|PASS anonymous@anonymous.org|PWD|QUIT", 1, n = 2 },
    { [2] = true, n = 2 },
  },
}
