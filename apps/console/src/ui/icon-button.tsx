import type { LucideIcon } from 'lucide-react';

export function IconButton({ label, Icon, onClick }: { label: string; Icon: LucideIcon; onClick(): void }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon />
    </button>
  );
}
