import { Download } from 'lucide-react';
import { useTool } from '../api/calls.ts';
import { Copyable } from '../ui/copyable.tsx';
import { downloadJson } from '../ui/download.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Notice } from '../ui/notice.tsx';

export function Receipt({ id }: { id: number }) {
  const publicKey = useTool('export_public_key', {}).data?.public_key;
  const file = `vayl-receipt-${id}.json`;
  return (
    <Loaded query={useTool('verify_receipt', { receipt_id: id })}>
      {(checked) => {
        if (!checked.receipt) return <Notice tone="warn">There is no receipt #{id}.</Notice>;
        const download = (
          <button type="button" className="button" onClick={() => downloadJson(file, checked.receipt)}>
            <Download /> Download receipt
          </button>
        );
        return (
          <>
            <Notice tone={checked.valid ? 'good' : 'bad'} action={download}>
              Receipt #{id} is {checked.valid ? 'valid' : `not valid: ${checked.reason}`}.
            </Notice>
            {publicKey && (
              <details>
                <summary>Check it without this server</summary>
                <Copyable name="the command" text={`vayl verify ${file} --key ${publicKey}`} />
              </details>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
