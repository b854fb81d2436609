# The DeepSeek Harness plugin: it attaches Witness's MCP server. See docs/mcp.md.
- insert:
    - id: witness
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: witness
        transport: stdio
        command: node
        args:
          # A plugin's commands are not on the PATH, so the package is looked up from the profile's folder.
          - !!js process.getBuiltinModule('node:module').createRequire(baseUrl).resolve('witness-verify/package.json').replace(/package.json$/, 'dist/bin/witness.js')
          - mcp
        # The harness hides variables whose names hold KEY, unless they are passed on here.
        env:
          LLM_API_KEY: !!js process.env.LLM_API_KEY ?? ''
          DEEPSEEK_API_KEY: !!js process.env.DEEPSEEK_API_KEY ?? ''
          OPENAI_API_KEY: !!js process.env.OPENAI_API_KEY ?? ''
        # A suite, or a model's draft, outlasts the default of one minute.
        toolCallTimeoutMs: 600000
