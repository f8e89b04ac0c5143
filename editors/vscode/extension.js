// Has Visual Studio Code start `runtime dap`, which does the rest.
const { spawnSync } = require("node:child_process");
const vscode = require("vscode");

const TYPE = "runtime";

/** @type {vscode.DebugAdapterDescriptorFactory} */
const adapters = {
  createDebugAdapterDescriptor({ workspaceFolder }) {
    const executable = vscode.workspace.getConfiguration(TYPE, workspaceFolder).get("path", "runtime");
    const options = { cwd: workspaceFolder?.uri.fsPath };
    // The editor says nothing of an adapter that does not start.
    if (spawnSync(executable, ["--version"], options).error) {
      throw new Error(`Cannot start '${executable}'. Put runtime on your PATH, or set runtime.path to its full path.`);
    }
    return new vscode.DebugAdapterExecutable(executable, ["dap"], options);
  },
};

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  const [usual] = context.extension.packageJSON.contributes.debuggers[0].initialConfigurations;
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, adapters),
    vscode.debug.registerDebugConfigurationProvider(TYPE, {
      // In a folder with no launch file, F5 brings a configuration with no type.
      resolveDebugConfiguration: (_, asked) => (asked.type ? asked : { ...usual, ...asked }),
    }),
  );
};
