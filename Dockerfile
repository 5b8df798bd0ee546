FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/continental \
    && /opt/continental/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
# Debian keeps only the newest build of a package, so a pinned one would soon be gone.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin continental \
    && install -d -o continental -g continental /data
COPY --from=build /opt/continental /opt/continental
ENV PATH=/opt/continental/bin:$PATH \
    CONTINENTAL_HOST=0.0.0.0 \
    CONTINENTAL_PORT=8765 \
    CONTINENTAL_DATA_DIR=/data
USER 10001
# The archive, and the data of the server's own Redis if it runs one.
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; p = os.environ['CONTINENTAL_PORT']; c = h.HTTPConnection('127.0.0.1', int(p) if p.isdigit() else 8765); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["continental"]
CMD ["serve"]
