//! The `https` library, with the interface of lua-https.

use anyhow::Result;

use crate::api::choice::before_outside_effect;
use crate::net::https::{self, Request, Response};
use crate::script::{Bytes, Call, Kind, Module, Nil, Pairs, Pushed, Table};

pub fn open(module: &Module) -> Result<()> {
    module.function("request", request);
    Ok(())
}

/// `runtime.https`, through which `socket.http` reaches `https://` URLs.
pub fn open_internal(module: &Module) -> Result<()> {
    module.function("exchange", |call| {
        let mut response = Response::default();
        if let Err(error) = https::exchange(read_request(call, Some(call.get(2)?))?, &mut response) {
            return call.returns((Nil, format!("{error:#}")));
        }
        let Response { status, status_line, headers, body, .. } = response;
        let lines: Vec<_> = headers.iter().map(|(name, value)| Bytes([name.as_bytes(), value].join(&b':'))).collect();
        call.returns((status, Bytes(status_line), lines, Bytes(body)))
    });
    Ok(())
}

/// Returns the status, or 0 if nothing answered, and the body. With options, the headers follow. The fourth result, which
/// lua-https lacks, says what went wrong.
fn request(call: &Call) -> Result<Pushed> {
    let options = (call.arg(2).kind() == Kind::Table).then(|| call.get(2)).transpose()?;
    let mut response = Response::default();
    let outcome = https::fetch(read_request(call, options)?, &mut response);
    let headers = options.map(|_| header_table(call, &response)).transpose()?;
    let (status, body) = (response.status, Bytes(&response.body));
    match outcome {
        Err(error) => call.returns((status, body, headers, format!("{error:#}"))),
        Ok(()) if headers.is_some() => call.returns((status, body, headers)),
        Ok(()) => call.returns((status, body)),
    }
}

fn read_request<'a>(call: &'a Call, options: Option<Table<'a>>) -> Result<Request<'a>> {
    let (url, options) = (call.get(1)?, options.map_or_else(|| call.new_table(), Ok)?);
    before_outside_effect(call)?;
    let body: Option<&[u8]> = options.field("data")?;
    let method = options.field::<Option<&str>>("method")?.unwrap_or(if body.is_some() { "POST" } else { "GET" });
    let mut headers = Vec::new();
    if let Some(given) = options.field::<Option<Table>>("headers")? {
        given.for_each_pair(|name, value| {
            headers.push((name.get()?, value.get::<&[u8]>()?.to_vec()));
            Ok(())
        })?;
    }
    if body.is_some() && https::find(&headers, "content-type").is_none() {
        headers.push(("Content-Type".into(), b"application/x-www-form-urlencoded".into()));
    }
    Ok(Request { url, method: method.to_uppercase(), headers, body: body.unwrap_or_default() })
}

/// The names keep the server's case, and any other case finds them too: curl speaks HTTP/2 where it can, so a game may
/// have seen only lower case from the same server.
fn header_table<'a>(call: &'a Call, response: &Response) -> Result<Table<'a>> {
    let pairs = response.headers.iter().map(|(name, value)| (name.as_str(), Bytes(value)));
    let (headers, metatable) = (call.create(Pairs(pairs))?, call.new_table()?);
    metatable.function("__index", |call| {
        let (wanted, mut found) = (call.get::<&[u8]>(2).unwrap_or_default(), None);
        call.get::<Table>(1)?.for_each_pair(|name, value| {
            if name.get::<&[u8]>().is_ok_and(|name| name.eq_ignore_ascii_case(wanted)) {
                found = value.get::<&[u8]>().ok().map(<[u8]>::to_vec);
            }
            Ok(())
        })?;
        Ok(found.map(Bytes))
    });
    headers.set_metatable(metatable)?;
    headers.get()
}
