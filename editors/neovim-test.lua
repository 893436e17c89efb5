-- Drives the language server from a real Neovim, set up by neovim.lua. `editors/check` runs it.

local function expect(actual, expected, what)
  assert(vim.deep_equal(actual, expected), what .. ": " .. vim.inspect(actual) .. " is not " .. vim.inspect(expected))
end

local function wait_for_diagnostics(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

-- Asks with the cursor on the first byte of `word`.
local function ask(method, number, word)
  vim.api.nvim_win_set_cursor(0, { number, line(number):find(word, 1, true) - 1 })
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  params.options = { tabSize = 2, insertSpaces = true }
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  return reply.result
end

local function test()
  local path = vim.fn.tempname() .. " é.kata"
  vim.fn.writefile({
    'pack "Élan" {',
    "  format: 1",
    "  system: arena",
    "}",
    'fighter "Zoë 🐉" {',
    "  table technique {",
    "    name | cost | effect",
    "    Cafe\u{301} 🐉 龍 | 1F + 1P | 2 Dam + Stunn",
    "  }",
    "}",
    'change technique "Baraka/Blade Fury" { cost: 2F + 3P }',
  }, path)
  vim.cmd("edit " .. vim.fn.fnameescape(path))

  local slip = wait_for_diagnostics(1)[1]
  expect(line(slip.lnum + 1):sub(slip.col + 1, slip.end_col), "Stunn", "what is underlined")
  assert(slip.message:find("did you mean `Stun`", 1, true), slip.message)

  local offered = vim.tbl_filter(function(item) return item.label == "Stun" end, ask("completion", 8, "unn"))
  expect(#offered, 1, "how often Stun is offered")
  vim.api.nvim_buf_set_text(0, 7, slip.end_col - 1, 7, slip.end_col, {})
  wait_for_diagnostics(0)

  assert(ask("hover", 8, "Stun").contents.value:find('keyword "Stun"', 1, true), "hover names the keyword")
  assert(ask("hover", 8, "龍").contents.value:find("1F + 1P = 2 cards", 1, true), "hover adds up the cost")
  expect(ask("documentSymbol", 1, "pack")[2].children[1].name, "Café 🐉 龍", "the technique's symbol")

  vim.lsp.util.apply_text_edits(ask("formatting", 1, "pack"), vim.api.nvim_get_current_buf(), "utf-16")
  local text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
  assert(text:find("name       | cost    | effect", 1, true), text)

  vim.cmd("normal G0fBfBgd")
  assert(vim.wait(60000, function() return vim.fn.expand("%:t") == "baraka.kata" end), "gd leads to what is changed")
  expect(vim.fn.expand("<cword>"), "Blade", "the word under the cursor")
end

local passed, failure = pcall(test)
io.stderr:write(passed and "Neovim: ok\n" or failure .. "\n")
vim.cmd(passed and "qall!" or "cquit")
