/** Some clients write a call with no arguments as `"arguments": null`, which the SDK's schema would refuse. */
export function dropNullArguments(message: object): void {
  const { params } = message as { params?: { arguments?: unknown } | null };
  if (params?.arguments === null) delete params.arguments;
}
