const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("tilewright").get("command");
  client = new LanguageClient(
    "tilewright",
    "Tilewright",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "tilewright" })),
      synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.variant") },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
