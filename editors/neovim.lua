-- Kumite in Neovim. Copy this into init.lua, or to ~/.config/nvim/plugin/kumite.lua.

local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.kata", "*.rhai" },
  callback = function(event)
    vim.bo[event.buf].filetype = event.file:match("%a+$")
    vim.bo[event.buf].commentstring = "// %s"
    vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
    -- Neovim 0.7 has only the older name of each pair.
    local format = vim.lsp.buf.format or vim.lsp.buf.formatting
    local start = vim.lsp.start or vim.lsp.start_client
    for keys, action in pairs({ K = vim.lsp.buf.hover, gd = vim.lsp.buf.definition, gF = format }) do
      vim.keymap.set("n", keys, action, { buffer = event.buf })
    end
    client = client or start({ name = "kumite", cmd = { "kumite", "lsp" } })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
