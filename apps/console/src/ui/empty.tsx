import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export function Empty({ Icon, title, children }: { Icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      <p className="muted">{children}</p>
    </div>
  );
}
