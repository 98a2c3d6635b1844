/** Prints a report if the current test fails. Does nothing outside a test, as in `beforeAll` or a benchmark. */
export async function reportOnFailure(report: () => Promise<string>): Promise<boolean> {
  if (!process.env.VITEST) return false;
  const { TestRunner, onTestFailed } = await import("vitest");
  if (!TestRunner.getCurrentTest()) return false;
  onTestFailed(async () => console.error(await report()));
  return true;
}
