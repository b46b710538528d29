/** A function that closes once and exits. SIGINT and SIGTERM call it too; a second signal ends the process at once. */
export function shutdownWith(close: () => Promise<unknown>): () => Promise<never> {
  let closing: Promise<never> | undefined;
  const shutdown = (): Promise<never> => {
    closing ??= close().then(() => process.exit());
    return closing;
  };
  process.once('SIGINT', shutdown).once('SIGTERM', shutdown);
  return shutdown;
}
