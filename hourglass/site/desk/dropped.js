// Turns what the teacher drops or chooses into a list of [path, file].
/* exported chooseFiles, filesDropped */

function chooseFiles({ isFolder, isOne }) {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: !isOne, webkitdirectory: isFolder });
  return new Promise((resolve) => {
    picker.onchange = () => resolve([...picker.files].map((file) => [file.webkitRelativePath || file.name, file]));
    picker.click();
  });
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))]];
  const [reader, found] = [entry.createReader(), []];
  // A folder gives its entries a batch at a time.
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    for (const inner of batch) found.push(...(await filesIn(inner)));
  }
}

async function filesDropped({ items }) {
  const each = [...items].filter(({ kind }) => kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesIn(entry) : [[file.name, file]];
  });
  return (await Promise.all(each)).flat();
}
