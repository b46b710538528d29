import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { IconButton } from './icon-button.tsx';

export function Copyable({ name, text }: { name: string; text: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div className="copyable">
      <code className="grow">{text}</code>
      {/* A page served over plain HTTP has no clipboard. */}
      {isSecureContext && (
        <IconButton label={copied ? 'Copied' : `Copy ${name}`} Icon={copied ? Check : Copy} onClick={copy} />
      )}
    </div>
  );
}
