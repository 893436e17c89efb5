-- Kumite in Neovim. Copy this into init.lua, or to ~/.config/nvim/plugin/kumite.lua.

local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.kata", "*.rhai" },
  callback = function(event)
    vim.bo[event.buf].filetype = event.file:match("%a+$")
    vim.bo[event.buf].commentstring = "// %s"
    -- Neovim 0.7 has only the second.
    local start = vim.lsp.start or vim.lsp.start_client
    client = client or start({ name = "kumite", cmd = { "kumite", "lsp" } })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
