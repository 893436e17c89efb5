// Starts `kumite lsp` for .kata files, and for the scripts beside them.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  const command = vscode.workspace.getConfiguration("kumite").get("path", "kumite");
  const client = new LanguageClient(
    "kumite",
    "Kumite",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "kata" }, { scheme: "file", pattern: "**/*.rhai" }] },
  );
  context.subscriptions.push(client);
  await client.start();
}

module.exports = { activate };
