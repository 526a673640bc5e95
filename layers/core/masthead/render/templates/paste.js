const issue = document.querySelector("main"), button = document.querySelector("button");
button.onclick = async () => {
  const blob = (type, text) => ({ [type]: new Blob([text], { type }) });
  try {
    await navigator.clipboard.write([new ClipboardItem({ ...blob("text/html", issue.innerHTML), ...blob("text/plain", issue.innerText) })]);
    button.textContent = "Copied. Paste it into a new post";
  } catch {
    getSelection().selectAllChildren(issue);
    button.textContent = "The issue is selected. Copy it, and paste it into a new post";
  }
};
