const net = require('node:net');
const readline = require('node:readline');
const vscode = require('vscode');

// tsx wraps named functions in `__name`, which their source text then mentions.
const compile = (source) => new Function('__name', `return ${source}`)((named) => named);

exports.activate = () => {
  const socket = net.connect(process.env.CALLSCOPE_DRIVER_PIPE);
  readline.createInterface(socket).on('line', async (line) => {
    const { id, source, args } = JSON.parse(line);
    const reply = (outcome) => socket.write(`${JSON.stringify({ id, ...outcome })}\n`);
    try {
      reply({ value: await compile(source)(vscode, ...args) });
    } catch (error) {
      reply({ error: error?.message ?? String(error) });
    }
  });
};
