//! `entry mcp`: the operations as tools of a Model Context Protocol server on stdio.

mod exact;

use entry_core::{
    Code, Error, Result,
    ops::{self, CallToolRequest, ListToolsRequest, ToolDefinition, ToolList, ToolReply},
};
use entry_store::Memory;
use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
        ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
        ToolAnnotations,
    },
    service::RequestContext,
};

use crate::args::Global;

/// The argument in which a hook says where the agent is. It counts only in a worktree of the same repository.
pub const CHECKOUT_FIELD: &str = "checkout";

struct Server {
    /// Where to look for the project. That is done on every call, since it may get its journal later.
    global: Global,
    tools: ToolList,
    memory: Memory,
}

fn described(ToolDefinition { name, description, parameters, read_only }: &ToolDefinition) -> Tool {
    let schema: rmcp::model::JsonObject =
        serde_json::from_str(&parameters.plain()).unwrap_or_default();
    let hints = ToolAnnotations::new().read_only(*read_only).open_world(false);
    Tool::new(name.clone(), description.clone(), schema).annotate(if *read_only {
        hints
    } else {
        hints.destructive(false)
    })
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("entry", env!("CARGO_PKG_VERSION")))
            .with_instructions(&self.tools.instructions)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.tools.iter().map(described).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let name = request.name.into_owned();
        if self.tools.tools.iter().all(|tool| tool.name != name) {
            return Err(ErrorData::invalid_params(format!("there is no tool `{name}`"), None));
        }
        let (global, (arguments, checkout)) =
            (self.global.clone(), exact::source_of(request.arguments));
        let memory = self.memory.clone();
        let answer = move || {
            let store = global.store()?;
            let store = checkout.and_then(|folder| store.in_worktree_of(&folder)).unwrap_or(store);
            ops::run(
                &store.with_memory(&memory),
                &CallToolRequest { name, input: arguments, as_of: None },
            )
        };
        let reply = tokio::task::spawn_blocking(answer).await;
        let ToolReply { text, is_error } = reply
            .map_err(|cause| ErrorData::internal_error(cause.to_string(), None))?
            .unwrap_or_else(|error| ToolReply { text: error.to_json_answer(), is_error: true });
        // An error is a result and not a protocol error, so that the model sees it and can act on it.
        let result = if is_error { CallToolResult::error } else { CallToolResult::success };
        let result = result(vec![ContentBlock::text(text)]);
        Ok(result.into())
    }
}

pub fn serve(mut global: Global) -> Result<u8> {
    global.directory = global.directory.or_else(|| {
        std::env::var_os(crate::PROJECT_VARIABLE)
            .filter(|folder| !folder.is_empty())
            .map(Into::into)
    });
    let tools = ops::run(&global.store()?, &ListToolsRequest::default())?;
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(Code::Io, format!("the MCP server stopped: {cause}"))
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .map_err(|cause| failed(&cause))?;
    runtime.block_on(async {
        let service = Server { global, tools, memory: Memory::default() }
            .serve((exact::input(), tokio::io::stdout()))
            .await
            .map_err(|cause| {
                failed(&cause)
                    .hint("It is meant to be started by an MCP client; see `entry setup`.")
            })?;
        service.waiting().await.map(|_| 0).map_err(|cause| failed(&cause))
    })
}
