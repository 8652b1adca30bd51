import { findProgram, run } from './processes.js';

/** A program on the PATH. Where it is missing, its Debian packages are installed first. */
export async function debianProgram(name: string, packages: string[]): Promise<string> {
  if (!findProgram(name)) {
    if (!findProgram('apt-get')) throw new Error(`Install ${name}: this system has no apt-get to do it.`);
    const apt = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=600'];
    const asRoot = (args: string[]) => (process.getuid?.() === 0 ? run('env', args) : run('sudo', ['-n', ...args]));
    await asRoot([...apt, 'update']);
    await asRoot([...apt, 'install', '-y', '--no-install-recommends', ...packages]);
  }
  const program = findProgram(name);
  if (!program) throw new Error(`${packages.join(', ')} did not provide ${name}.`);
  return program;
}
