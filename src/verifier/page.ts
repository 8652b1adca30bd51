import { messageOf } from '../base/errors.js';
import { verifyZip } from '../bundle/verify-rules.js';
import { browserRuntime } from './browser-runtime.js';
import { chosenFile } from './chosen-file.js';
import { givenTrust, roleOf } from './given-trust.js';
import { notVerified, resultView } from './result-view.js';

function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The page lacks #${id}.`);
}

const bundle = byId('bundle', HTMLInputElement);
const typed = byId('key', HTMLTextAreaElement);
const keyFiles = byId('key-files', HTMLInputElement);
const rootFiles = byId('root-files', HTMLInputElement);
const progress = byId('progress', HTMLProgressElement);
const result = byId('result', HTMLElement);
let running = new AbortController();

async function outcome(file: File, signal: AbortSignal): Promise<HTMLElement[]> {
  try {
    if (!isSecureContext) throw new Error('Browsers check signatures only over HTTPS or in a saved copy of this page.');
    if (bundle.files?.length !== 1) throw new Error('Give one bundle at a time.');
    const trust = await givenTrust(typed.value, [...(keyFiles.files ?? [])], [...(rootFiles.files ?? [])]);
    const ranges = chosenFile(file, signal, (share) => {
      progress.value = share;
    });
    return resultView(file.name, await verifyZip(ranges, trust, browserRuntime));
  } catch (error) {
    return [notVerified(messageOf(error))];
  }
}

/** Runs after every change, so that a result on the page is always about the inputs beside it. */
async function check(): Promise<void> {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const file = bundle.files?.[0];
  result.replaceChildren();
  progress.value = 0;
  progress.hidden = !file;
  const shown = file ? await outcome(file, signal) : [];
  if (signal.aborted) return;
  progress.hidden = true;
  result.replaceChildren(...shown);
}

function fileList(files: File[]): FileList {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer.files;
}

async function takeDropped(event: DragEvent): Promise<void> {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0 || event.target === keyFiles || event.target === rootFiles) return;
  event.preventDefault();
  result.replaceChildren();
  const roles = await Promise.all(files.map(roleOf));
  for (const [role, input] of Object.entries({ bundle, key: keyFiles, root: rootFiles })) {
    const own = files.filter((_, at) => roles[at] === role);
    if (own.length > 0) input.files = fileList(own);
  }
  if (roles.includes('root')) byId('timestamp', HTMLDetailsElement).open = true;
  await check();
}

function clear(): void {
  for (const input of [bundle, typed, keyFiles, rootFiles]) input.value = '';
  void check();
}

byId('clear', HTMLButtonElement).addEventListener('click', clear);
for (const input of [bundle, keyFiles, rootFiles]) input.addEventListener('change', check);
typed.addEventListener('input', check);
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', takeDropped);
// A browser may refill the form when the page is reloaded.
addEventListener('pageshow', check);
