document.body.append('Parlour');
