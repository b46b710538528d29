import { z } from 'zod';
import { defineTool } from '../../../tool.ts';
import { businessHours, businessHoursSchema } from '../../../workspace/business-hours.ts';
import { approvalPolicy, WRITE_TOOLS, writeActions } from '../../../workspace/settings.ts';
import { renderSettings, settingsOf } from './get-workspace-settings.ts';

export const configureWorkspace = defineTool({
  name: 'configure_workspace',
  title: 'Configure the workspace',
  description:
    'Turn write actions on or off, choose which need approval, or set the business hours. What is left out stays.',
  set: 'admin',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({
    write_actions: z.boolean().optional().describe('Whether the four workspace write tools are served.'),
    require_approval: z
      .array(z.enum(WRITE_TOOLS))
      .max(WRITE_TOOLS.length)
      .optional()
      .describe('The write tools whose calls wait for another principal. Empty for none.'),
    business_hours: businessHoursSchema.optional(),
  }),

  run: (call, { write_actions, require_approval, business_hours }) =>
    call.write(async (tx) => {
      if (write_actions !== undefined) await writeActions.set(tx, write_actions);
      if (require_approval) await approvalPolicy.set(tx, require_approval);
      if (business_hours) await businessHours.set(tx, business_hours);
      const before = settingsOf(call.tenant);
      const policy = {
        write_actions: write_actions ?? before.write_actions,
        require_approval: require_approval ?? before.require_approval,
      };
      call.note(policy);
      const hours = business_hours ?? before.business_hours;
      return { ...policy, business_hours: hours?.periods.length ? hours : null };
    }),

  render: renderSettings,
});
