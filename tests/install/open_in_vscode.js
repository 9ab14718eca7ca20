// node open_in_vscode.js EXTENSION FILE...
// Gives the extension a stand-in for VS Code in which the files are open, and prints those that it
// claims.
const fs = require("fs");
const Module = require("module");

const [extension, ...files] = process.argv.slice(2);
const documents = files.map((fileName) => ({
  fileName,
  getText: () => fs.readFileSync(fileName, "utf8").replace(/^\uFEFF/, ""),
}));
const listeners = [];
const vscode = {
  workspace: {
    textDocuments: documents,
    onDidOpenTextDocument: (listener) => listeners.push(listener),
    onDidSaveTextDocument: (listener) => listeners.push(listener),
  },
  languages: {
    setTextDocumentLanguage: (document, language) => console.log(language, document.fileName),
  },
};

const load = Module._load;
Module._load = (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest));
require(extension).activate({ subscriptions: [] });
// A change of language opens a document again.
listeners.forEach((listener) => documents.forEach(listener));
