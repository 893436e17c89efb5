// Reads rule files with VS Code's own tokenizer.

const assert = require("node:assert");
const fs = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const grammar = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => require("./kata.tmLanguage.json"),
}).loadGrammar("source.kata");

async function read(text) {
  const scopes = {};
  let stack = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = (await grammar).tokenizeLine(line, stack);
    result.tokens.forEach((token) => (scopes[line.slice(token.startIndex, token.endIndex)] = token.scopes.at(-1)));
    stack = result.ruleStack;
  }
  return { scopes, depth: stack.depth };
}

test("each part of a file has its scope", async () => {
  const { scopes } = await read(`change fighter "Zoë" { // note
    about: see http://example.org on land(it) {n}
    table technique {
      Slam | 2F | 4 Dam
    }
    on hit(me) { if me.out { say("}"); } }
  }
  set finish_at = 5`);
  const expected = {
    change: "keyword.control.kata",
    fighter: "storage.type.kata",
    '"Zoë"': "entity.name.type.kata",
    "// note": "comment.line.double-slash.kata",
    about: "variable.other.property.kata",
    " see http://example.org on land(it) ": "source.kata",
    "2F": "constant.numeric.kata",
    hit: "entity.name.function.kata",
    '"}"': "string.quoted.double.rhai",
    finish_at: "variable.other.constant.kata",
  };
  Object.entries(expected).forEach(([text, scope]) => assert.equal(scopes[text], scope, text));
});

test("nothing is left open at the end of any built-in file", async () => {
  const files = fs.readdirSync("../../rules", { recursive: true }).filter((file) => file.endsWith(".kata"));
  assert(files.length > 50);
  for (const file of files) {
    assert.equal((await read(fs.readFileSync(`../../rules/${file}`, "utf8"))).depth, 1, file);
  }
});
