export function RawReply({ text }: { text: string }) {
  return (
    <details>
      <summary>What an agent is told</summary>
      <pre>{text}</pre>
    </details>
  );
}
