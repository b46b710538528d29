import { type Tenant, type Transaction, updateTenantSettings } from '@vayl/db';

export interface TenantSetting<Stored, Value> {
  get(tenant: Tenant): Value;
  /** Undefined goes back to the default. */
  set(tx: Transaction, value: Stored | undefined): Promise<void>;
  /** Changes the latest stored value, so that two changes at once both take effect. */
  update(tx: Transaction, change: (stored: Stored | undefined) => Stored): Promise<void>;
}

/** One of a tenant's settings, declared by the feature that uses it. `read` runs once per change, not per call. */
export function tenantSetting<Stored, Value = Stored>(
  name: string,
  read: (stored: Stored | undefined) => Value,
): TenantSetting<Stored, Value> {
  const values = new WeakMap<object, Value>();
  return {
    get({ settings }) {
      if (!values.has(settings)) values.set(settings, read(settings[name] as Stored | undefined));
      return values.get(settings) as Value;
    },
    set: (tx, value) => updateTenantSettings(tx, () => ({ [name]: value })),
    update: (tx, change) =>
      updateTenantSettings(tx, (latest) => ({ [name]: change(latest[name] as Stored | undefined) })),
  };
}
