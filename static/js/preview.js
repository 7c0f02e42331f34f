// Shows how each text of a form will be read, as soon as it is chosen or pasted.

import { all, one } from "./dom.js";

const typingPause = 500; // ms

class TextField {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.file = one(root, "input[type=file]", HTMLInputElement);
    this.pasted = one(root, "textarea", HTMLTextAreaElement);
    this.encoding = one(root, "select", HTMLSelectElement);
    this.slot = one(root, ".preview-slot", HTMLElement);
    this.request = new AbortController();
    let timer = 0;
    this.pasted.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => void this.change(), typingPause);
    });
    this.encoding.addEventListener("change", () => void this.change());
    this.file.addEventListener("change", () => {
      this.encoding.value = "";
      void this.change();
    });
    one(root, "[data-remove]", HTMLElement).addEventListener("click", () => {
      this.file.value = this.encoding.value = "";
      this.file.focus();
      void this.change();
    });
  }

  get hasFile() {
    return Boolean(this.file.files?.length);
  }

  get hasText() {
    return this.hasFile || this.pasted.value.trim() !== "";
  }

  /** Forgets why the form was last refused, and previews what the field now holds. */
  change() {
    one(this.root, ".error[id]", HTMLElement).textContent = "";
    for (const control of [this.file, this.pasted]) control.setAttribute("aria-invalid", "false");
    return this.preview();
  }

  async preview() {
    this.request.abort();
    const { signal } = (this.request = new AbortController());
    this.slot.setAttribute("aria-busy", String(this.hasText));
    if (!this.hasText) this.slot.replaceChildren();
    else if (!this.slot.hasChildNodes()) this.slot.textContent = "Reading…";
    showControls();
    if (!this.hasText) return;
    const page = await this.ask(signal).catch(() => null);
    if (signal.aborted) return;
    const preview = page?.querySelector(".preview");
    this.slot.replaceChildren(preview ?? page?.getElementById("problem")?.textContent ?? "There is no preview. Check that Zhengming is running.");
    this.slot.setAttribute("aria-busy", "false");
    showControls();
  }

  /** @param {AbortSignal} signal */
  async ask(signal) {
    const body = new FormData();
    body.set("field", this.root.dataset.field ?? "");
    body.set("lang", this.root.dataset.lang ?? "");
    body.set(this.pasted.name, this.pasted.value);
    body.set(this.encoding.name, this.encoding.value);
    for (const file of this.file.files ?? []) body.set(this.file.name, file);
    if (segmented?.checked) body.set(segmented.name, "on");
    const response = await fetch(this.root.dataset.preview ?? "", { method: "POST", body, signal });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  /** @param {TextField} other */
  swap(other) {
    const [mine, theirs] = [this, other].map((field) => {
      const copy = new DataTransfer();
      for (const file of field.file.files ?? []) copy.items.add(file);
      return copy.files;
    });
    [this.file.files, other.file.files] = [theirs ?? null, mine ?? null];
    [this.pasted.value, other.pasted.value] = [other.pasted.value, this.pasted.value];
    [this.encoding.value, other.encoding.value] = [other.encoding.value, this.encoding.value];
    void this.change();
    void other.change();
  }
}

const fields = all(document, "[data-preview]", HTMLElement).map((root) => new TextField(root));
const source = fields.find((field) => field.root.dataset.field === "source");
const [segmented] = all(document, "input[name=segmented]", HTMLInputElement);

/** Shows just the controls that apply to what each field holds. */
function showControls() {
  for (const field of fields) {
    const applies = {
      paste: !field.hasFile || field.pasted.value.trim() !== "",
      remove: field.hasFile,
      encoding: field.hasFile && (field.encoding.value !== "" || field.slot.querySelector("[data-decoded]") !== null),
      swap: source !== undefined && (field.hasText || source.hasText),
    };
    for (const [name, shown] of Object.entries(applies)) {
      field.root.querySelector(`[data-${name}]`)?.toggleAttribute("hidden", !shown);
    }
  }
}

for (const field of fields) {
  field.root.querySelector("[data-swap]")?.addEventListener("click", () => source?.swap(field));
  segmented?.addEventListener("change", () => void field.preview());
  void field.preview();
}
