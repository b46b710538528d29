import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';

const STARTUP_ATTEMPTS = 100;

/** What `pg` takes for a socket. It sends a tick's messages in one write, so a pipeline reaches the owner whole. */
export class StoreStream extends Duplex {
  readonly #dial: () => Promise<Socket>;
  #socket: Socket | undefined;
  #unsent: Buffer[] = [];

  constructor(dial: () => Promise<Socket>) {
    super({ allowHalfOpen: false });
    this.#dial = dial;
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay(): void {}

  setKeepAlive(): void {}

  ref(): void {
    this.#socket?.ref();
  }

  unref(): void {
    this.#socket?.unref();
  }

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
    if (!this.#socket) {
      this.#start(chunk).then(() => done(), done);
      return;
    }
    if (this.#unsent.push(chunk) === 1) process.nextTick(() => this.#flush());
    done();
  }

  override _final(done: () => void): void {
    this.#flush();
    // Not waiting for the owner's goodbye lets a process exit even while the owner is busy.
    this.#socket?.destroySoon();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#socket?.destroy();
    done(error);
  }

  #flush(): void {
    if (this.#unsent.length > 0 && this.#socket?.writable) this.#socket.write(Buffer.concat(this.#unsent));
    this.#unsent = [];
  }

  /** An owner that is leaving hangs up without answering the startup message, which then goes to its successor. */
  async #start(startup: Buffer): Promise<void> {
    for (let attempt = 0; attempt < STARTUP_ATTEMPTS && !this.destroyed; attempt++) {
      const socket = await this.#dial();
      this.#socket = socket;
      if (this.destroyed) socket.destroy();
      const answered = await new Promise<boolean>((resolve) => {
        socket.on('error', () => resolve(false)).once('close', () => resolve(false));
        socket.once('data', () => resolve(true)).on('data', (bytes) => this.push(bytes));
        // A socket that closed on its way here has no event left to emit.
        socket.write(startup, (error) => error && resolve(false));
      });
      if (answered) {
        socket.once('close', () => this.push(null));
        return;
      }
    }
    throw new Error('The process that owns the embedded store keeps hanging up.');
  }
}
