const count = document.querySelector('#count');

document.querySelector('#add').addEventListener('click', () => {
  count.textContent = Number(count.textContent) + 1;
});

document.querySelector('#reset').addEventListener('click', () => {
  count.textContent = 0;
});

document.querySelector('#theme').addEventListener('click', () => {
  document.querySelector('#page').classList.toggle('dark');
});
