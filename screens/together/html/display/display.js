// The display: it shows what the host sends.
openLink(message => message.html === undefined || patch(page, message.html));
