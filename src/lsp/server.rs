//! The conversation with an editor.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest, Request as _};
use lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Position,
    TextDocumentIdentifier,
};
use serde_json::{Value, from_value, json};

use super::document::Document;
use super::root::{self, Documents};
use super::{complete, diagnostics, meaning, outline};
use crate::editing::Analysis;
use crate::packs::check::Base;
use crate::text::{Problem, Source};

/// Keys come faster than checks, so a text is checked only once it has stood this long.
const PAUSE: Duration = Duration::from_millis(50);

/// Serves on stdin and stdout. Returns whether the editor asked it to shut down before it left.
pub fn serve(base: Base) -> Result<bool, Problem> {
    let (connection, threads) = Connection::stdio();
    let broken = |error: &dyn std::error::Error| Problem::new(format!("cannot talk to the editor: {error}"));
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": [".", "\"", ":", "|", "+", "("] },
        "hoverProvider": true,
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
    });
    connection.initialize(capabilities).map_err(|error| broken(&error).help("an editor starts this command itself"))?;
    let mut server =
        Server { connection, base, open: Documents::new(), roots: BTreeMap::new(), stale: BTreeSet::new() };
    let was_shut_down = server.converse().map_err(|error| broken(&error))?;
    drop(server);
    threads.join().map_err(|error| broken(&error))?;
    Ok(was_shut_down)
}

struct Server<'a> {
    connection: Connection,
    base: Base<'a>,
    open: Documents,
    /// By the path of each pack or system that has a file open.
    roots: BTreeMap<PathBuf, Root>,
    /// The documents that have changed since they were checked.
    stale: BTreeSet<String>,
}

#[derive(Default)]
struct Root {
    analysis: Analysis,
    files: Vec<Arc<Source>>,
    /// The files that show diagnostics.
    marked: Vec<Document>,
}

impl Server<'_> {
    fn converse(&mut self) -> Result<bool, lsp_server::ProtocolError> {
        while let Some(message) = self.next_message() {
            match message {
                Message::Request(request) => {
                    self.check_stale();
                    if self.connection.handle_shutdown(&request)? {
                        return Ok(true);
                    }
                    self.send(self.respond(request));
                }
                Message::Notification(news) if news.method == Exit::METHOD => break,
                // Nobody is waiting to hear that a notification made no sense.
                Message::Notification(news) => drop(self.handle_notification(news)),
                Message::Response(_) => {}
            }
        }
        Ok(false)
    }

    /// Checks what has changed, if the editor pauses.
    fn next_message(&mut self) -> Option<Message> {
        self.connection.receiver.recv_timeout(PAUSE).ok().or_else(|| {
            self.check_stale();
            self.connection.receiver.recv().ok()
        })
    }

    /// An editor that has gone away ends the conversation at the next read.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    fn handle_notification(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        let document = match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                Some(Document::new(opened.uri, &opened.text))
            }
            DidChangeTextDocument::METHOD => {
                let changed: DidChangeTextDocumentParams = from_value(params)?;
                changed.content_changes.last().map(|whole| Document::new(changed.text_document.uri, &whole.text))
            }
            DidCloseTextDocument::METHOD => {
                let closed = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.open.retain(|_, document| document.uri != closed);
                None
            }
            _ => None,
        };
        match document {
            Some(document) => {
                self.stale.insert(document.source.name.clone());
                self.open.insert(document.source.name.clone(), document);
            }
            // What is on the disk may have changed, and one pack may lean on another.
            None if method.contains("/did") => self.stale.extend(self.open.keys().cloned()),
            None => {}
        }
        self.forget_closed();
        Ok(())
    }

    /// A script that is in no pack is some other program's, and a copy is only for reading.
    fn root_of(&self, document: &Document) -> Option<(PathBuf, Option<PathBuf>)> {
        let (path, folder) = (PathBuf::from(&document.source.name), root::folder_of(document, &self.open));
        let is_copy = diagnostics::copies().is_some_and(|copies| path.starts_with(copies));
        (!is_copy && (folder.is_some() || !document.is_script())).then(|| (folder.clone().unwrap_or(path), folder))
    }

    fn forget_closed(&mut self) {
        let is_open = |root: &Root| root.files.iter().any(|file| self.open.contains_key(&file.name));
        let closed = self.roots.extract_if(.., |_, root| !is_open(root)).collect_vec();
        closed.iter().flat_map(|(_, root)| &root.marked).for_each(|document| self.publish(document, &[]));
    }

    fn check_stale(&mut self) {
        let stale = std::mem::take(&mut self.stale).into_iter().filter_map(|name| self.open.get(&name).cloned());
        let placed = stale.filter_map(|document| Some((self.root_of(&document)?, document))).collect_vec();
        for ((path, folder), document) in placed.into_iter().unique_by(|((path, _), _)| path.clone()) {
            // Typing or deleting a header moves a file from one root to another.
            let owns = |other: &PathBuf, root: &mut Root| *other == path || root.owns(&document);
            let earlier = self.roots.extract_if(.., owns).map(|(_, root)| root).collect_vec();
            let marked = earlier.iter().flat_map(|root| root.marked.clone()).collect_vec();
            let mut analysis = earlier.into_iter().next().unwrap_or_default().analysis;
            let bundle = root::bundle_of(&document, folder.as_deref(), &self.open);
            let files =
                bundle.as_ref().map_or_else(|_| vec![document.source.clone()], |it| it.sources().cloned().collect());
            analysis.renew(bundle.and_then(|it| Base { candidates: &root::neighbours(&it), ..self.base }.place(it)));

            let found = diagnostics::of(&analysis.problems, &files, &document, &self.open);
            let clean =
                marked.iter().chain([&document]).filter(|it| found.iter().all(|(other, _)| other.uri != it.uri));
            clean.unique_by(|it| &it.source.name).for_each(|document| self.publish(document, &[]));
            found.iter().for_each(|(document, diagnostics)| self.publish(document, diagnostics));
            self.roots.insert(
                path,
                Root { analysis, files, marked: found.into_iter().map(|(document, _)| document).collect() },
            );
        }
    }

    fn publish(&self, document: &Document, diagnostics: &[Diagnostic]) {
        let params = json!({ "uri": document.uri, "diagnostics": diagnostics });
        self.send(Notification::new(PublishDiagnostics::METHOD.into(), params));
    }

    fn respond(&self, Request { id, method, params }: Request) -> Response {
        let uri = from_value::<TextDocumentIdentifier>(params["textDocument"].clone()).ok().map(|it| it.uri);
        let document = self.open.values().find(|document| Some(&document.uri) == uri.as_ref());
        let place = document.and_then(|document| {
            let analysis = &self.roots.values().find(|root| root.owns(document))?.analysis;
            Some((analysis, document, document.offset(from_value::<Position>(params["position"].clone()).ok()?)))
        });
        let result: Value = match method.as_str() {
            Completion::METHOD => {
                json!(place.map(|(analysis, document, at)| complete::completions(analysis, document, at)))
            }
            HoverRequest::METHOD => {
                let text = place.and_then(|(analysis, document, at)| meaning::hover(analysis, document, at));
                json!(text.map(|text| json!({ "contents": { "kind": "markdown", "value": text } })))
            }
            GotoDefinition::METHOD => {
                let thing = place.and_then(|(analysis, document, at)| meaning::thing_at(analysis, document, at));
                json!(thing.and_then(|(rules, id)| diagnostics::location(&rules[id].name, &self.open)))
            }
            DocumentSymbolRequest::METHOD => json!(document.map(|it| outline::symbols(it, &outline::items(it)))),
            Formatting::METHOD => json!(document.and_then(outline::formatting)),
            _ => {
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("`{method}` is not supported"));
            }
        };
        Response::new_ok(id, result)
    }
}

impl Root {
    fn owns(&self, document: &Document) -> bool {
        self.files.iter().any(|file| file.name == document.source.name)
    }
}
