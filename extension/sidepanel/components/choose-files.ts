/** Opens the system's file chooser. Call it within a click. */
export function chooseFiles(options: { accept?: string; multiple?: boolean }, receive: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.addEventListener('change', () => receive([...(input.files ?? [])]));
  input.click();
}
