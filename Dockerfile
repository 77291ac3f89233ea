FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --system --uid 10001 battleaxe \
    && install -d -o battleaxe /data

USER battleaxe
WORKDIR /data
VOLUME /data
CMD ["battleaxe", "run"]
