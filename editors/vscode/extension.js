// .hs is also Haskell's extension, so package.json does not claim it. A file's first line of text
// decides instead.
const vscode = require("vscode");

// The ways in which hsc can start and Haskell cannot.
const STARTS = [
  /^\/[/*]/,
  /^import\s+("|[a-z_]\w*\s*;)/,
  /^(static|(struct|helper|native)\s+\w+)\s*(\{|$)/,
  /^\w[^=:]*->[^=:]*\b(filter|pipeline|splitjoin|feedbackloop)\s+\w/,
  /^\w[^=:(]*\s\w+(<[^=:(]*>)?\([^=:]*(\)\s*\{|,\s*$)/,
];

// Each document is claimed once at most, so a language that the user then picks for it stays.
const claimed = new WeakSet();

function claim(document) {
  if (!document.fileName.endsWith(".hs") || claimed.has(document)) return;
  const line = document.getText().trimStart().split(/[\r\n]/, 1)[0];
  if (!STARTS.some((start) => start.test(line))) return;
  claimed.add(document);
  vscode.languages.setTextDocumentLanguage(document, "hsc");
}

exports.activate = (context) => {
  vscode.workspace.textDocuments.forEach(claim);
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(claim),
    vscode.workspace.onDidSaveTextDocument(claim),
  );
};
