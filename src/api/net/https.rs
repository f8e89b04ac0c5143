//! The `https` library, with the interface of lua-https.

use anyhow::Result;
use ureq::http::{Request, header};

use crate::net::https;
use crate::script::{Bytes, Call, Module, Pairs, Pushed, Table};

pub fn open(module: &Module) -> Result<()> {
    module.function("request", request);
    Ok(())
}

/// Returns the status, the body and the headers. If there is no answer, the status is 0 and the body says why.
fn request(call: &Call) -> Result<Pushed> {
    let options = call.opt(2, call.new_table()?)?;
    let body: Option<&[u8]> = options.field("data")?;
    let method = options.field::<Option<&str>>("method")?.unwrap_or(if body.is_some() { "POST" } else { "GET" });
    let mut headers = Vec::new();
    if let Some(given) = options.field::<Option<Table>>("headers")? {
        given.for_each_pair(|name, value| {
            headers.push((name.get::<String>()?, value.get::<&[u8]>()?.to_vec()));
            Ok(())
        })?;
    }
    let mut request = Request::builder().method(&*method.to_uppercase()).uri(call.get::<&str>(1)?);
    if body.is_some() && !headers.iter().any(|(name, _)| name.eq_ignore_ascii_case(header::CONTENT_TYPE.as_str())) {
        request = request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded");
    }
    let request = headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
    match request.body(body).map_err(Into::into).and_then(https::fetch) {
        Ok(response) => {
            let headers = response.headers().keys().map(|name| {
                let values: Vec<_> = response.headers().get_all(name).iter().map(|value| value.as_bytes()).collect();
                (name.as_str(), Bytes(values.join(b", ".as_slice())))
            });
            call.returns((response.status().as_u16(), Bytes(response.body()), Pairs(headers)))
        }
        Err(error) => call.returns((0, format!("{error:#}"), call.new_table()?)),
    }
}
