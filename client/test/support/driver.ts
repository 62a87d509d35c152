import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import readline from 'node:readline';

/** The suite's end of the pipe to the driver extension. */
export class Driver {
  readonly pipe;
  private readonly server = net.createServer((socket) => this.accept(socket));
  private readonly waiting = new Map();
  private socket;
  private calls = 0;

  constructor(folder) {
    this.pipe =
      process.platform === 'win32' ? `\\\\.\\pipe\\${path.basename(folder)}` : path.join(folder, 'driver');
    this.server.listen(this.pipe).unref();
  }

  /** Runs `run(vscode, ...args)` in the extension host. It cannot see the variables around it. */
  async evaluate(run, ...args) {
    if (!this.socket) await once(this.server, 'connection');
    const id = this.calls++;
    this.socket.write(`${JSON.stringify({ id, source: run.toString(), args })}\n`);
    const { value, error } = await new Promise<{ value?; error? }>((resolve) =>
      this.waiting.set(id, resolve),
    );
    if (error !== undefined) throw new Error(error);
    return value;
  }

  close() {
    this.socket?.destroy();
    this.server.close();
  }

  private accept(socket) {
    this.socket = socket;
    readline
      .createInterface(socket)
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const reply = JSON.parse(line);
        this.waiting.get(reply.id)(reply);
        this.waiting.delete(reply.id);
      });
    socket.on('close', () => {
      if (this.socket === socket) this.socket = undefined;
      for (const resolve of this.waiting.values()) resolve({ error: 'The extension host went away.' });
      this.waiting.clear();
    });
  }
}
