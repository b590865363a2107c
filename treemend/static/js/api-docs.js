/** Starts Swagger UI. Its “Try it out” acts as whoever is signed in. */

const place = /** @type {HTMLElement} */ (document.getElementById("docs"));

/** @type {any} */ (window).SwaggerUIBundle({
  url: place.dataset.schema,
  domNode: place,
  deepLinking: true,
  filter: true,
  validatorUrl: null,
  /** @param {{headers: Record<string, string | undefined>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = place.dataset.csrf;
    return request;
  },
});
